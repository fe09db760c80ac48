const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export const CTRL_C_EXIT_CODE = 130;

/** Aborts, with the signal's name, when the process is asked to stop. Each is caught once, so a second Ctrl-C ends it. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  const hear = (name: NodeJS.Signals): void => {
    // Not `once`: while execa has a child, it ends the process unless it finds another listener still there.
    process.nextTick(() => process.off(name, hear));
    stop.abort(name);
  };
  for (const name of STOP_SIGNALS) process.on(name, hear);
  return stop.signal;
}

/** The same signal, which also aborts with a `TimeoutError` this many seconds from now. */
export function withDeadline(signal: AbortSignal, seconds: number | undefined): AbortSignal {
  if (seconds === undefined) return signal;
  // Not AbortSignal.timeout: inside `any` it can be collected before it fires.
  const clock = new AbortController();
  setTimeout(() => clock.abort(new DOMException("Out of time", "TimeoutError")), seconds * 1000).unref();
  return AbortSignal.any([signal, clock.signal]);
}
