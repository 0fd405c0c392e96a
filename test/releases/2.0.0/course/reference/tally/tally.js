const tally = (items) => new Map([...items].map((item) => [item, new Set([1])]));
