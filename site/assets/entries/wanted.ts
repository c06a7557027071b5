import "./page";
import { enableListings } from "../listing/listing";
import { enableCopying, offerWiderSearch } from "../search/planning";

enableListings();
enableCopying();
offerWiderSearch();
