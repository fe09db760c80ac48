// Loaded into a command under test. What it would send to workers.dev goes to a stand-in on loopback.
const http = require("node:http");
const https = require("node:https");
const { syncBuiltinESMExports } = require("node:module");

const WORKERS_DEV = /^https:\/\/[^/]+\.workers\.dev/;
const redirect = (url) => String(url).replace(WORKERS_DEV, process.env.WORKERS_DEV_STAND_IN);
const { fetch } = globalThis;
const { request } = https;

globalThis.fetch = (url, init) => fetch(redirect(url), init);

https.request = (url, options, ...rest) =>
  url instanceof URL && WORKERS_DEV.test(url.href)
    ? http.request(redirect(url), { ...options, agent: false }, ...rest)
    : request(url, options, ...rest);
syncBuiltinESMExports();
