import type { Place } from "./places.ts";

/** Each script follows the typed commands down to a place and offers its words. It never starts Gatehouse. */
export const SCRIPTS = {
  bash: (places: Place[]): string => `${posixLookup(places)}
_gatehouse() {
  COMPREPLY=($(compgen -W "$(_gatehouse_next "\${COMP_WORDS[@]:1:COMP_CWORD-1}")" -- "\${COMP_WORDS[COMP_CWORD]}"))
  [[ -n \${COMP_WORDS[COMP_CWORD]} || \${COMPREPLY[0]} != -* ]] || COMPREPLY=()
}
complete -o default -F _gatehouse gatehouse`,

  zsh: (places: Place[]): string => `${posixLookup(places)}
_gatehouse() {
  local -a offered=($(_gatehouse_next "\${(@)words[2,CURRENT-1]}"))
  [[ $PREFIX == -* ]] || offered=(\${offered:#-*})
  compadd -a offered || _files
}
compdef _gatehouse gatehouse`,

  fish: (places: Place[]): string => `function __gatehouse_words
  switch $argv[1]
${places.map(({ path, words }) => `    case '${path}'; printf '%s\\n' ${words.join(" ")}`).join("\n")}
    case '*'; return 1
  end
end
function __gatehouse_next
  set -l place gatehouse
  set -l typed (commandline -opc)
  for word in $typed[2..]
    string match -qv -- '-*' $word; and __gatehouse_words "$place $word" >/dev/null; and set place "$place $word"
  end
  __gatehouse_words "$place $typed[-1]"; or __gatehouse_words $place
end
complete -c gatehouse -a '(__gatehouse_next)'`,
};

function posixLookup(places: Place[]): string {
  return `_gatehouse_words() {
  case $1 in
${places.map(({ path, words }) => `    '${path}') echo '${words.join(" ")}' ;;`).join("\n")}
    *) return 1 ;;
  esac
}
_gatehouse_next() {
  local place=gatehouse word=
  for word in "$@"; do
    [[ $word != -* ]] && _gatehouse_words "$place $word" >/dev/null && place="$place $word"
  done
  _gatehouse_words "$place $word" || _gatehouse_words "$place"
}`;
}
