import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { ApiError, forbidden } from "../../shared/wire/errors.ts";

const MAX_FORM_BYTES = 64 * 1024;

const SELF = ["'self'"];
const NONE = ["'none'"];

const headers = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  xFrameOptions: "DENY",
  // With `no-referrer`, browsers send the console's own forms with an Origin of "null".
  referrerPolicy: "same-origin",
  // That is for whoever owns the domain to choose.
  strictTransportSecurity: false,
});

const storeNothing: MiddlewareHandler = (c, next) => {
  c.header("cache-control", "no-store");
  return next();
};

/** SameSite is not enough: to a cookie, every port of localhost is the same site. */
const ownFormsOnly: MiddlewareHandler = (c, next) => {
  const site = c.req.header("sec-fetch-site");
  const isOwn = site ? site === "same-origin" : c.req.header("origin") === new URL(c.req.url).origin;
  if (isOwn || c.req.method === "GET" || c.req.method === "HEAD") return next();
  throw forbidden(
    "That form did not come from the console, so nothing was done. Programs use the API under /v1.",
  );
};

const smallFormsOnly = bodyLimit({
  maxSize: MAX_FORM_BYTES,
  onError() {
    throw new ApiError({
      code: "request_too_large",
      message: "That form holds too much. Go back, and shorten it.",
    });
  },
});

export const PROTECTIONS = [headers, storeNothing, ownFormsOnly, smallFormsOnly];
