export const settings = {
  search: { timeoutSeconds: 12, retries: 1 },
  upload: { timeoutSeconds: 85, retries: 4 },
  download: { timeoutSeconds: 140, retries: 6 },
};
