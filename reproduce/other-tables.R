# Writes ten tables that played no part in choosing the defaults, in the form that real-tables.js reads.
# Usage: Rscript reproduce/other-tables.R FOLDER
# They come with the R packages named here, whose help pages credit their authors.
folder <- commandArgs(trailingOnly = TRUE)[1]
dir.create(folder, showWarnings = FALSE, recursive = TRUE)
set.seed(1)

tables <- list(
  Vehicle = c("mlbench", "Class"),
  Soybean = c("mlbench", "Class"),
  DNA = c("mlbench", "Class"),
  BreastCancer = c("mlbench", "Class"),
  wa_churn = c("modeldata", "churn"),
  stackoverflow = c("modeldata", "Remote"),
  lending_club = c("modeldata", "Class"),
  musk = c("kernlab", "Class"),
  promotergene = c("kernlab", "Class"),
  fruit = c("rrcov", "cultivar")
)

test_rows <- list()
for (name in names(tables)) {
  table <- as.data.frame(get(data(list = name, package = tables[[name]][1])))
  label <- tables[[name]][2]
  table <- cbind(table[setdiff(names(table), c(label, "Id"))], class = as.character(table[[label]]))
  # Classes of under nine rows are dropped, and large tables cut to 4,000 rows, as in the first twenty.
  table <- table[ave(seq_len(nrow(table)), table$class, FUN = length) >= 9, ]
  table <- table[sort(sample(nrow(table), min(nrow(table), 4000))), ]
  write.csv(table, gzfile(file.path(folder, paste0(name, ".csv.gz"))), row.names = FALSE)
  share <- if (nrow(table) > 3000) 0.5 else 0.3
  test_rows[[name]] <- lapply(seq_len(if (nrow(table) > 1500) 2 else 5), function(run) {
    by_class <- split(seq_len(nrow(table)) - 1, table$class)
    sort(unlist(lapply(by_class, function(rows) sample(rows, round(share * length(rows)))), use.names = FALSE))
  })
}
writeLines(jsonlite::toJSON(test_rows), file.path(folder, "test-rows.json"))
