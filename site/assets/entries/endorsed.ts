import "./page";
import "../styles/endorsed.css";
