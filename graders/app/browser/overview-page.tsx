import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../model/wording.ts";
import type { ListedWork, Overview, Session } from "../protocol.ts";
import { request, saving, useLoaded } from "./api.ts";
import { useKeys } from "./keys.ts";
import { figure, Key, LinkTo, Meter, typedIn, Waiting } from "./parts.tsx";

const RELOAD_EVERY = 15_000;
const FILTERS: Readonly<Record<string, (work: ListedWork) => boolean>> = {
  All: () => true,
  "Mine to mark": ({ done }) => done === false,
  Pending: ({ state }) => state === "pending",
  "Needs attention": ({ attention }) => attention !== undefined,
};

export function OverviewPage({ session }: { session: Session }): VNode {
  const loaded = useLoaded<Overview>("overview");
  const { data, reload } = loaded;
  useEffect(() => {
    const timer = setInterval(reload, RELOAD_EVERY);
    return () => clearInterval(timer);
  }, []);
  useKeys((key) => key === "n" && data?.next !== undefined && location.assign(`#/work/${data.next}`));
  const send = (said: string, path: string) => () => saving(said, () => request(path, {}).then(reload));
  const mine = data?.progress.find(({ marker }) => marker === session.me);
  return (
    <main class="page">
      <h1>{session.isInstructor ? "The class" : "My pile"}</h1>
      {data === undefined ? (
        <Waiting loaded={loaded} />
      ) : (
        <>
          <div class="columns">
            <section class="card score" aria-label="What is left">
              <Headline overview={data} me={session.me} />
              <p class="buttons">
                {data.next && (
                  <a class="button primary" href={`#/work/${data.next}`}>
                    {mine?.done ? "Go on marking" : "Start marking"} <Key name="n" />
                  </a>
                )}
                {!data.next && data.canTakeMore && (
                  <button type="button" onClick={send("Added to your pile", "take-more")}>
                    Take some from the longest pile
                  </button>
                )}
                {session.isInstructor && data.behind === "marks" && (
                  <button type="button" onClick={send("Wrote grades.csv", "instructor/publish")}>
                    Write grades.csv now
                  </button>
                )}
              </p>
              {data.behind === "grading" && <p class="aside">The class is being graded. You can go on marking.</p>}
            </section>
            <section class="card score team" aria-label="Progress">
              {data.progress.map((progress) => (
                <p>
                  <span class={progress === mine ? "strong" : undefined}>{progress.marker}</span>
                  <Meter progress={progress} />
                  <span class="points quiet">
                    {progress.done} of {progress.total}
                  </span>
                </p>
              ))}
            </section>
          </div>
          <Works works={data.works} isInstructor={session.isInstructor} />
        </>
      )}
    </main>
  );
}

function Headline({ overview: { progress }, me }: { overview: Overview; me: string }): VNode {
  const own = progress.filter(({ marker }) => marker === me);
  const counting = own.length > 0 ? own : progress;
  const left = counting.reduce((sum, { total, done }) => sum + total - done, 0);
  if (left === 0)
    return <p class="figure small">{own.length > 0 ? "Nothing awaits your mark" : "Nothing awaits a mark"}</p>;
  return (
    <p class="figure">
      {left} <small>{own.length > 0 ? "left for you to mark" : "left in the markers' piles"}</small>
    </p>
  );
}

function Works({ works, isInstructor }: { works: readonly ListedWork[]; isInstructor: boolean }): VNode {
  const [filter, setFilter] = useState("All");
  const [search, setSearch] = useState("");
  const isFound = ({ label, markers }: ListedWork): boolean =>
    [label, ...markers].join(" ").toLowerCase().includes(search.trim().toLowerCase());
  const shown = works.filter((work) => FILTERS[filter]?.(work) && isFound(work));
  return (
    <section>
      <h2>{counted(works.length, "submission")}, in a shuffled order</h2>
      <p class="buttons">
        {Object.entries(FILTERS).map(([name, test]) => {
          const { length } = works.filter(test);
          return (
            (length > 0 || name === filter) && (
              <button type="button" aria-pressed={name === filter} onClick={() => setFilter(name)}>
                {name} <span class="quiet">{length}</span>
              </button>
            )
          );
        })}
        <input
          type="search"
          aria-label="Find"
          placeholder="Find"
          value={search}
          onInput={(event) => setSearch(typedIn(event))}
        />
      </p>
      <table class="card">
        <thead>
          <tr>
            <th>Student</th>
            <th>State</th>
            <th class="number">Score</th>
            {isInstructor && <th>Markers</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map((work) => (
            <tr key={work.id}>
              <td>
                <LinkTo work={work} />
                {work.attention && <p class="quiet small">{work.attention}</p>}
              </td>
              <td>
                <span class={`tag ${work.done && work.state === "pending" ? "graded" : work.state}`}>
                  {work.state !== "pending" || work.done === undefined
                    ? work.state
                    : work.done
                      ? "your part is done"
                      : "to mark"}
                </span>
              </td>
              <td class="number">{work.score === null ? "" : figure(work.score)}</td>
              {isInstructor && <td>{work.markers.join(", ")}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
