// What the tests of Solve share.

export const STEP = "Total\t2\t3\t4\t5\t6\t7\t8\t9\t10\t11\t12\nFrequency\t0\t2\t1\t1\t4\t3\t8\t6\t5\t6\t0\n";
export const STEP_LINK = "#solve?table=2:0,3:2,4:1,5:1,6:4,7:3,8:8,9:6,10:5,11:6,12:0&sides=6&faces=1..6";
export const SICHERMAN = "1,3,4,5,6,8";

export const field = (page, name) => page.locator(`#solve-view [name=${name}]`);
export const ways = (page, total) => page.getByLabel(`Ways for total ${total}`, { exact: true });
