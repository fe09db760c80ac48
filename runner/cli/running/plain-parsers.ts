// Imported first by the commands that start a run, since a schema reads this setting as it is made.
import * as z from "zod";

// Zod would compile a parser for each schema, and a run uses most of them too few times to repay that.
z.config({ jitless: true });
