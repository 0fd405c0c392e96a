import { vi } from "vitest";

// Test files share a process, since starting one and loading the packages takes longer than most of them. Each still
// gets Goldstar's modules and the tests' helpers afresh, with no caches and with hooks of its own.
vi.resetModules();
