// The playground's tests, in one program so that they share a browser. Run `npm run test-playground`.
import "./agreement.js";
import "./editing.js";
import "./using.js";
