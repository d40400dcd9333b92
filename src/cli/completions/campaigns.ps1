    if ($commandElements.Count -gt 1 -and $commandElements[1].Value -in 'SUBCOMMANDS') {
        $completions += hireling list --names | ForEach-Object {
            $text = if ($_ -match '^[\w-]+$') { $_ } else { "'" + $_.Replace("'", "''") + "'" }
            [CompletionResult]::new($text, $_, [CompletionResultType]::ParameterValue, 'A campaign')
        }
    }
