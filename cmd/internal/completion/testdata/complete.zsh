# Prints the candidates of the script $1 for the line $2, by pressing Tab in an interactive shell.
export SCRIPT=$1 CANDIDATES=$1.candidates SETUP=$1.setup
: >$CANDIDATES
cat >$SETUP <<'END'
autoload -U compinit && compinit -u -D
source $SCRIPT
bindkey -e @ kill-whole-line
compadd() {
  local -a matches
  # With -O, -A or -D, compadd only filters an array.
  if (( ! ${@[(I)-[OAD]]} )); then
    builtin compadd -O matches "$@"
    print -rl -- $matches >>$CANDIDATES
  fi
  builtin compadd "$@"
}
END
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'source $SETUP'
zpty -w shell "$2"$'\t@exit'
zpty -r shell >/dev/null
cat $CANDIDATES
