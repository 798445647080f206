export { asShown, retyped } from "../../editors/text/lineEnds";
