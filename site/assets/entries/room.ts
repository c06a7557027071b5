import "./page";
import "../styles/history.css";
