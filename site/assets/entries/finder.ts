// This is no page's bundle. It is a file beside the index, which a page loads when its reader first searches.

import { type Finder, findResults } from "../search/results";
import { type Head, Store } from "../search/store";

const script = document.currentScript as HTMLScriptElement & { head: Head; rows: Finder };
const store = new Store(script.head);
script.rows = (query, limit, isWanted) => findResults(store, query, limit, isWanted);
