import "./page";
import { completeDates } from "../listing/dates";
import { enableListings } from "../listing/listing";

completeDates();
enableListings();
