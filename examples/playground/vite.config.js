// Relative addresses and no data URLs let the built page be served from any folder, under a strict content policy.
export default { base: "./", build: { assetsInlineLimit: 0 } };
