import "./page";
import { enableListings } from "../listing/listing";

enableListings();
