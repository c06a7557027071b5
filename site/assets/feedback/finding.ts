// What feedback needs of a page's markup. A finding has data-finding (its id), data-kind and a heading.
// A summary of one elsewhere on the page, such as a tile, has data-summary-of with that id.

import { findAll } from "../lib/dom";

export const FINDING = "[data-finding][data-kind]";

/** Whatever a reader can open the picker on. */
export const SUBJECT = `${FINDING}, [data-summary-of]`;

/** Says which finding a subject is, in terms that will tell the site's owner after it has left the page. */
export function identify(subject: HTMLElement): Record<string, string | undefined> {
  const { summaryOf } = subject.dataset;
  const finding = findAll(FINDING).find(({ dataset }) => dataset.finding === summaryOf) ?? subject;
  const heading = finding.querySelector("h2, h3, h4, h5");
  return {
    kind: finding.dataset.kind,
    finding: finding.dataset.finding,
    title: heading?.textContent?.slice(0, 500),
    link: heading?.querySelector("a")?.href,
  };
}
