import "./page";
import "../styles/planning.css";
