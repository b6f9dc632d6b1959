# Prints the candidates of the script $1 for the line $2, which it splits at spaces and "=" as Readline does.
source "$1"
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 == *' ' ]] && COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
read -r _ _ function_name _ < <(complete -p urlbot)
"$function_name"
printf '%s\n' "${COMPREPLY[@]}"
