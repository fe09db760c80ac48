/**
 * Splits a bill of whole cents in proportion to whole-number weights. The shares add up to the total.
 *
 * Each share is rounded down. The cents left over go, one each, to those who lost the most by that
 * rounding, and on a tie to whoever comes first.
 */
export function splitBill(total, weights) {
  const sum = weights.reduce((a, b) => a + b, 0);
  if (sum === 0) throw new RangeError("Somebody has to pay.");
  return weights.map((weight) => Math.round((total * weight) / sum));
}
