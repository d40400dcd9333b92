_hireling() {
    if [[ $CURRENT -gt 2 && $words[2] == (SUBCOMMANDS) && $words[CURRENT-1] != --* ]]; then
        compadd -- ${(f)"$($words[1] list --names 2>/dev/null)"}
    fi
    _hireling_generated "$@"
}
