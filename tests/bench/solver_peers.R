# Rscript solver_peers.R FILE N P SECONDS THRESHOLD JOB…
# FILE holds X by column, y, the folds and the lambdas. A job is "lasso cv", "net path" or the like.
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.integer(arguments[2])
p <- as.integer(arguments[3])
budget <- as.numeric(arguments[4])
threshold <- as.numeric(arguments[5])
input <- file(arguments[1], "rb")
X <- matrix(readBin(input, "double", n * p), n)
y <- readBin(input, "double", n)
folds <- readBin(input, "double", n) + 1
lambdas <- readBin(input, "double", 1000)
close(input)

say <- function(name, values) cat(paste(c(name, values), collapse = "\t"), "\n", sep = "")

best_ms <- function(job) {
  times <- c()
  while (sum(times) < budget || (length(times) < 2 && times[1] < 1)) {
    start <- Sys.time()
    job()
    times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
  }
  1000 * min(times)
}

# This also warms up everything that is timed below.
say("curve", cv.glmnet(X, y, foldid = folds, lambda = lambdas, thresh = threshold, maxit = 1e7)$cvm)

mixes <- c(lasso = 1, ridge = 0, net = 0.5)
for (job in arguments[-(1:5)]) {
  words <- strsplit(job, " ")[[1]]
  fit <- if (words[2] == "cv") cv.glmnet else glmnet
  say(job, best_ms(function() fit(X, y, alpha = mixes[[words[1]]])))
}
