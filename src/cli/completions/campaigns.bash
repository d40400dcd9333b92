
_hireling_with_campaigns() {
    local name
    _hireling "$@"
    case ${COMP_WORDS[1]} in SUBCOMMANDS) ;; *) return 0 ;; esac
    [[ $COMP_CWORD -gt 1 && $2 != -* && $3 != --* ]] || return 0
    [[ -n $2 ]] || COMPREPLY=()
    # A name is compared as text, and never expanded.
    while IFS= read -r name; do
        printf -v name %q "$name"
        [[ $name == "$2"* ]] && COMPREPLY+=("$name")
    done < <("${COMP_WORDS[0]}" list --names 2>/dev/null)
    return 0
}
complete -F _hireling_with_campaigns -o bashdefault -o default hireling
