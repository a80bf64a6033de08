# shellcheck shell=bash
# Completion for bash, with the bash-completion package. The program says what may come next.

_durango() {
    # shellcheck disable=SC2034 # _init_completion sets all four
    local cur prev words cword
    _init_completion -n =: || return
    words=("${words[@]:0:cword}" "$cur")
    words=("${words[@]//[\\\"\']/}")
    words=("${words[@]/#\~\//$HOME/}")

    # Bash replaces only $2, which starts after the word's last = or :.
    local replaced=${2//[\\\"\']/} paths word offered=()
    local kept=$((${#words[cword]} - ${#replaced}))
    {
        read -r paths
        while IFS=$'\t' read -r word _; do
            offered+=("${word:kept}")
        done
    } < <("${words[0]}" complete "${words[@]:1}" 2>/dev/null)

    cur=$2
    case $paths in
    files) _filedir ;;
    folders) _filedir -d ;;
    esac
    COMPREPLY+=("${offered[@]// /\\ }")
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=/] ]]; then
        compopt -o nospace
    fi
}

complete -F _durango durango
