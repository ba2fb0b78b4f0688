import { gzipSync } from "node:zlib";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { readCohort } from "../../../web/io/read/read.ts";
import { names } from "../../support/simulate.ts";
import { omicsFor, read, workbook } from "./support.ts";

/** A file of `size` bytes that repeats `line`, and counts how much of it is asked for. */
function endlessFile(line: string, size: number) {
  const file = {
    size,
    bytesRead: 0,
    slice(from: number, to: number) {
      file.bytesRead += to - from;
      const start = from % line.length;
      return new Blob([line.repeat(2 + (to - from) / line.length).slice(start, start + to - from)]);
    },
  };
  return file;
}

test("a file with too many cells is refused from its first part", async () => {
  const data = endlessFile(`gene${",1.5".repeat(1000)}\n`, 1e9);
  await expect(readCohort([{ name: "big.csv", data: data as unknown as Blob }])).rejects.toThrow(
    /big.csv is too large: about 250,000,000 cells, where the limit is 105,000,000 cells. Keep fewer/,
  );
  expect(data.bytesRead).toBeLessThan(2e7);
});

test("a gzip file that unpacks past the limit is refused", async () => {
  const member = gzipSync(`gene${",0".repeat(1000)}\n`.repeat(5000));
  await expect(read({ "bomb.gz": Buffer.concat(Array(1000).fill(member)) })).rejects.toThrow(
    /bomb.gz is too large/,
  );
});

test("a workbook is refused by its unpacked size or its extent, before it is parsed", async () => {
  const parts = unzipSync(
    await workbook({
      Data: [
        ["id", "x"],
        ["a", 1],
      ],
    }),
  );
  const sheet = "xl/worksheets/sheet1.xml";
  const far = strFromU8(parts[sheet]).replace(
    "</sheetData>",
    '<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>$&',
  );
  await expect(read({ "far.xlsx": zipSync({ ...parts, [sheet]: strToU8(far) }) })).rejects.toThrow(
    /far.xlsx is too large.*stray cell/,
  );

  // The size that the archive's directory declares for its first entry.
  const swollen = Buffer.from(zipSync(parts, { level: 0 }));
  swollen.writeUInt32LE(2e9, swollen.indexOf("PK\x01\x02") + 24);
  await expect(read({ "big.xlsx": swollen })).rejects.toThrow(/about 2,000,000,000 unpacked bytes/);
  await expect(read({ "files.zip": zipSync({ "a.csv": strToU8("a") }) })).rejects.toThrow(
    /an archive, not an .xlsx/,
  );
});

test("too many samples are refused with the likely cause", async () => {
  await expect(read({ "omics.csv": omicsFor(names("S", 23_001)) })).rejects.toThrow(
    /23,001 samples.*which way round/,
  );
});
