require("node:fs").readFileSync("/Users/sam/words.txt");
