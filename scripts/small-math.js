// An AssemblyScript transform that picks the standard library's `exp` and `log` that need no tables. The tables are 6 kB
// that do not compress. The setting `shrinkLevel` would pick them too, but would also stop the inlining that kernels need.
export default class SmallMath {
  afterParse() {
    this.program.options.shrinkLevelHint = 1;
  }
}
