// Every module declares these types alike.
export type { FileData, Problem, Refusal } from "./modules/metarules.js";
