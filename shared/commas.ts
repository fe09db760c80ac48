/** Groups a number's thousands. `toLocaleString` would too, but its first use loads megabytes of locale data. */
export function withCommas(digits: string): string {
  return digits.replace(/(?<!\.\d*)\B(?=(?:\d{3})+\b)/g, ",");
}
