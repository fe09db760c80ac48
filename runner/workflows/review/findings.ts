import * as z from "zod";

/** Worst first. */
export const Severity = z.enum(["high", "medium", "low"]);
export type Severity = z.infer<typeof Severity>;

export interface Finding {
  file: string;
  line: number;
  severity: Severity;
  message: string;
}

export const ANSWER_FORM = `Answer with one line for each finding, and nothing else:
path:line: high|medium|low: what is wrong, and how to fix it
If there is none, answer: No findings.`;

/** Models dress the form in bullets, bold and backticks. */
const FINDING =
  /^(?:[-*•]\s+|\d+[.)]\s+)?[*`]*(?:\.\/)?(?<file>[^`*]{1,1000}?):(?<line>\d+)(?:[-–:]\d+)?[\s*`:—–-]*(?:[[(]?(?<severity>high|medium|low)[\])*]*\s*[:—–\])-][\s*]*)?(?<message>\S.*)$/i;
const NONE = /^\W*no findings\W*$/i;
const DECORATION = /^(?:```\w*|#+ .*|-{3,}|.*:\**)?$/;

/** `strays` are lines that may be findings with no place. They are never dropped in silence. */
export function parseFindings(answer: string): { findings: Finding[]; strays: string[] } {
  const findings: Finding[] = [];
  const strays: string[] = [];
  const lines = answer.split(/\r?\n/);
  for (const text of lines) {
    const { file, line, severity = "medium", message = "" } = FINDING.exec(text.trim())?.groups ?? {};
    const last = findings.at(-1);
    if (file)
      findings.push({ file, line: Number(line), severity: Severity.parse(severity.toLowerCase()), message });
    else if (last && /^\s+\S/.test(text)) last.message += ` ${text.trim()}`;
    else if (!NONE.test(text) && !DECORATION.test(text.trim())) strays.push(text);
  }
  const saysNothing = findings.length + strays.length === 0 && !lines.some((text) => NONE.test(text));
  return { findings, strays: saysNothing ? [answer] : strays };
}

export function rankOf(severity: Severity): number {
  return Severity.options.indexOf(severity);
}
