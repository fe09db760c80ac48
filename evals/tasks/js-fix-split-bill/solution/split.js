/**
 * Splits a bill of whole cents in proportion to whole-number weights. The shares add up to the total.
 *
 * Each share is rounded down. The cents left over go, one each, to those who lost the most by that
 * rounding, and on a tie to whoever comes first.
 */
export function splitBill(total, weights) {
  const sum = weights.reduce((a, b) => a + b, 0);
  if (sum === 0) throw new RangeError("Somebody has to pay.");
  const shares = weights.map((weight) => Math.floor((total * weight) / sum));
  const leftOver = total - shares.reduce((a, b) => a + b, 0);
  const loss = (index) => (total * weights[index]) % sum;
  const byLoss = [...weights.keys()].sort((a, b) => loss(b) - loss(a));
  for (const index of byLoss.slice(0, leftOver)) shares[index] += 1;
  return shares;
}
