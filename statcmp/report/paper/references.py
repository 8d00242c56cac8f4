"""The articles that a method paragraph may cite."""

from typing import NamedTuple


class Article(NamedTuple):
    author: str
    title: str
    journal: str
    year: int
    volume: str
    pages: str

    def bibtex(self, key: str) -> str:
        fields = {name: str(value) for name, value in self._asdict().items() if value}
        fields["title"] = f"{{{self.title}}}"
        kind = "article"
        if not self.volume:
            kind, fields["booktitle"] = "inproceedings", fields.pop("journal")
        lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
        return f"@{kind}{{{key},\n{lines}}}\n"

    def text(self) -> str:
        where = f" {self.volume}, {self.pages}" * bool(self.volume)
        return rf"{self.author} ({self.year}). {self.title}. \emph{{{self.journal}}}{where}."


_JASA = "Journal of the American Statistical Association"
ARTICLES = {
    "benjamini1995": Article(
        "Y. Benjamini and Y. Hochberg",
        "Controlling the false discovery rate: a practical and powerful approach to multiple "
        "testing",
        "Journal of the Royal Statistical Society, Series B", 1995, "57", "289--300",
    ),
    "demsar2006": Article(
        r"J. Dem{\v{s}}ar", "Statistical comparisons of classifiers over multiple data sets",
        "Journal of Machine Learning Research", 2006, "7", "1--30",
    ),
    "dunn1961": Article(
        "O. J. Dunn", "Multiple comparisons among means", _JASA, 1961, "56", "52--64"
    ),
    "dunn1964": Article(
        "O. J. Dunn", "Multiple comparisons using rank sums", "Technometrics", 1964, "6", "241--252"
    ),
    "friedman1937": Article(
        "M. Friedman",
        "The use of ranks to avoid the assumption of normality implicit in the analysis of "
        "variance",
        _JASA, 1937, "32", "675--701",
    ),
    "holm1979": Article(
        "S. Holm", "A simple sequentially rejective multiple test procedure",
        "Scandinavian Journal of Statistics", 1979, "6", "65--70",
    ),
    "iman1980": Article(
        "R. L. Iman and J. M. Davenport",
        "Approximations of the critical region of the Friedman statistic",
        "Communications in Statistics -- Theory and Methods", 1980, "9", "571--595",
    ),
    "kruskal1952": Article(
        "W. H. Kruskal and W. A. Wallis", "Use of ranks in one-criterion variance analysis",
        _JASA, 1952, "47", "583--621",
    ),
    "mann1947": Article(
        "H. B. Mann and D. R. Whitney",
        "On a test of whether one of two random variables is stochastically larger than the other",
        "The Annals of Mathematical Statistics", 1947, "18", "50--60",
    ),
    "shaffer1986": Article(
        "J. P. Shaffer", "Modified sequentially rejective multiple test procedures",
        _JASA, 1986, "81", "826--831",
    ),
    "vargha2000": Article(
        "A. Vargha and H. D. Delaney",
        "A critique and improvement of the CL common language effect size statistics of McGraw "
        "and Wong",
        "Journal of Educational and Behavioral Statistics", 2000, "25", "101--132",
    ),
    "wang2018": Article(
        r"H. Wang and T. B{\"a}ck",
        "Ranking empirical cumulative distribution functions using stochastic and Pareto dominance",
        "Genetic and Evolutionary Computation Conference Companion", 2018, "", "",
    ),
    "weise2015": Article(
        "T. Weise and R. Chiong",
        "An alternative way of presenting statistical test results when evaluating the "
        "performance of stochastic approaches",
        "Neurocomputing", 2015, "147", "235--238",
    ),
    "welch1947": Article(
        "B. L. Welch",
        "The generalization of `Student's' problem when several different population variances "
        "are involved",
        "Biometrika", 1947, "34", "28--35",
    ),
    "wilcoxon1945": Article(
        "F. Wilcoxon", "Individual comparisons by ranking methods",
        "Biometrics Bulletin", 1945, "1", "80--83",
    ),
}  # fmt: skip
