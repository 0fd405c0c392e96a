// What a test gets when it imports "vitest" or "@jest/globals". Node finds a module's named exports in this text.
const api = globalThis[Symbol.for("goldstar.tests")];
const { describe, suite, test, it, beforeAll, afterAll, beforeEach, afterEach } = api;
const { xdescribe, fdescribe, xtest, xit, fit, expect, assert, should, chai, jest, vi, vitest } = api;

// biome-ignore format: one line for each kind
module.exports = {
  describe, suite, test, it, xdescribe, fdescribe, xtest, xit, fit,
  beforeAll, afterAll, beforeEach, afterEach,
  expect, assert, should, chai, jest, vi, vitest,
};
