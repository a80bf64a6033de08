# Completion for fish. The program says what may come next.

function __durango_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct | string unescape)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -l lines ($program complete $words[2..] "$typed" 2>/dev/null)
    string join \n -- $lines[2..]

    set -l before (string match -r '^.*=' -- "$typed")
    set -l path (string replace -r '^.*=' '' -- "$typed")
    switch "$lines[1]"
        case files
            string join \n -- "$before"(__fish_complete_path "$path")
        case folders
            string join \n -- "$before"(__fish_complete_directories "$path")
    end
end

complete -c durango --no-files --arguments '(__durango_complete)'
