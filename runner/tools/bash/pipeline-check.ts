/** On a clean exit, looks at each stage of the last pipeline. 141 is SIGPIPE: its reader had read enough. */
const PIPELINE_CHECK = [
  `trap '{ set -- "$?" "\${PIPESTATUS[@]}"; set +x; } 2>/dev/null;`,
  // In bash 3.2, which macOS has, a `[[` would first overwrite BASH_COMMAND.
  `case $BASH_COMMAND in exit*) ;; *) if [[ $1 == 0 && \${!#} == 0 ]]; then`,
  `for stage; do [[ $stage == 0 || $stage == 141 ]] || exit "$stage"; done;`,
  `fi;; esac' EXIT`,
].join(" ");

const WAIVES_FAILURE = /\|\|\s*(?:true|:)[\s;]*$/;

/**
 * Makes a command fail when any stage of its last pipeline did, as in `npm test | tail`.
 * `pipefail` would do that too, but under it `yes | head -1 && next` never runs `next`.
 * So an earlier pipeline follows bash's usual rule: in `a | b && c`, a failure of `a` does not count.
 */
export function withPipelineCheck(command: string): string {
  return WAIVES_FAILURE.test(command) ? command : `${PIPELINE_CHECK}\n${command}`;
}
