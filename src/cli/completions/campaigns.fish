complete -c hireling -n "__fish_seen_subcommand_from SUBCOMMANDS" -a "(hireling list --names 2>/dev/null)"
