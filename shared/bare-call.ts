/** The start of a tool call that a model wrote as bare JSON. With prose after it, it may be only an example. */
export const BARE_CALL = /\{\s*"name":\s*"[\w.-]+",\s*"(?:arguments|parameters)":\s*\{/;
