for (let n = 0; n < 1_000_000; n++) console.log("Try again");
