module.exports = { tea: 2 };
