// Prints, as JSON, the errors that Khronos's validator finds in each file.
const fs = require("fs");
const validator = require("gltf-validator");

Promise.all(
  process.argv.slice(2).map(async (path) => {
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(path)));
    const errors = report.issues.messages.filter((message) => message.severity === 0);
    return errors.slice(0, 5).map((error) => `${path} ${error.pointer}: ${error.message}`);
  }),
).then((errors) => console.log(JSON.stringify(errors.flat())));
