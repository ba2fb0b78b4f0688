export const preparationOperations = {};
