export const compareOperations = {};
