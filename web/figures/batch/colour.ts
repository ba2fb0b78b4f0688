/** Warns that something follows a batch variable. Both can be read on light and dark paper. */
export const batchColour = { mark: "#f5c242", text: "#a86a00" } as const;
