# Prints the candidates of the script $argv[1] for the line $argv[2], without descriptions or a "--name=" prefix.
source $argv[1]
complete -C $argv[2] | string replace -ra '^--\w+=|\t.*' ''
true
