export const explainOperations = {};
