process.stdout.write(Buffer.from([0xe0, 0, 0xc3]));
setTimeout(() => process.stdout.write(Buffer.from([0xa9])), 20);
