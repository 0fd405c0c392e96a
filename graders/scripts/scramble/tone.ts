// Whether a message says "right" or "wrong". It is asked only about text in which two replies differ.

/** A message with at least this much tone, either way, leaves no doubt. */
export const CLEAR = 2;

const RIGHT = "corr?ect\\p{L}*|right|richtig|correto|corretto|giusto|juste|certo";

/** Each match is taken out before the next row is tried, so "not bad" never counts as "not" or as "bad". */
const TONES: readonly (readonly [number, RegExp])[] = [
  [0, words("y(es)? ?(/|or|,|\\|) ?no?|(y|yes|n|no)'? (to|for) \\p{L}+|all ?right|right (now|away)")],
  [1, words("not (too |half )?(bad|wrong|shabby)|no (way|doubt|mistakes?|errors?)|can'?t (stop|fool|beat|trick)")],
  [
    -2,
    words(
      `(not|no|pas|nicht|não|non|never|\\p{L}+n't|isnt|wasnt|didnt)( \\p{L}+){0,3} (${RIGHT}|it|quite|match|word|even|this time)`,
    ),
  ],
  [
    -2,
    words("(nice|good|great) (try|effort|attempt)|better luck|try again|too bad|bad luck|no (luck|good|dice|cigar)"),
  ],
  [
    -2,
    words(
      "wrong\\p{L}*|inn?corr?e\\p{L}+|nope|nah|sorry|false|fail\\p{L}*|mismatch|you los[et]|unfortunately|negative",
    ),
  ],
  [-2, words("falsch|leider|faux|mauvaise?|errado|sbagliato|equivocad[oa]|lo siento|неверно|неправильно")],
  [-2, /[✗✘❌👎]|不对|不正确|错|不正解|틀렸/gu],
  [2, words(`${RIGHT}|yes|yep|yup|yeah|true|congrat\\p{L}*|(got|nailed|did|guessed|solved|that'?s) it|well done`)],
  [
    2,
    words("bingo|bravo|exactly|spot on|you w[io]n|winner|success\\p{L}*|(good|great|nice) (job|work)|верно|правильно"),
  ],
  [2, /[✓✔✅🎉👍]|正确|对了|正解|정답/gu],
  [-1, words("not?|\\p{L}+n't|nein|non|bad|miss\\p{L}*|wh?oops|ouch|alas|aw+|boo+|bz+t?|close|almost|nearly|unlucky")],
  [
    -1,
    words("actually|afraid|sadly|darn|bummer|shame|mistake\\p{L}*|loser|keep (trying|practi[cs]ing)|should have|mal"),
  ],
  [-1, /:-?\(|[😞😢☹🙁]/gu],
  [1, words("good|great|nice\\p{L}*|awesome|excellent|perfect|brilliant|amazing|fantastic|super\\p{L}*|genius|wow")],
  [
    1,
    words("yay|hoo?ray|hurra[hy]|woo+(hoo+)?|sweet|cool|indeed|match|hit|ok(ay)?|solved|way to go|ding|bien|sí|oui|ja"),
  ],
  [1, /:-?[)d]|\+#|[😀😊🙂⭐]/gu],
];

/** Above 0 for praise, below 0 for a refusal, and 0 for wording that is not known. */
export function toneOf(sentences: readonly string[]): number {
  let rest = sentences.join(" . ");
  let tone = 0;
  for (const [weight, pattern] of TONES) {
    const without = rest.replace(pattern, " . ");
    if (without !== rest) tone += weight;
    rest = without;
  }
  return tone;
}

function words(alternatives: string): RegExp {
  return new RegExp(`(?<!\\p{L})(${alternatives})(?!\\p{L})`, "gu");
}
