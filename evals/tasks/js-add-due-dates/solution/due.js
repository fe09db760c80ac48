export function isDate(text = "") {
  // Date rolls 30 February over into March, so the text has to survive a round trip.
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text;
}

export function byDueDate(a, b) {
  if (a.due && b.due) return a.due.localeCompare(b.due);
  return Number(!a.due) - Number(!b.due);
}
