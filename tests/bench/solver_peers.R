# Rscript solver_peers.R FILE N P SECONDS, where FILE holds X by column, y, the folds and the lambdas.
suppressMessages(library(glmnet))
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.integer(arguments[2])
p <- as.integer(arguments[3])
budget <- as.numeric(arguments[4])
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
say("curve", cv.glmnet(X, y, foldid = folds, lambda = lambdas, thresh = 1e-12, maxit = 1e7)$cvm)

mixes <- c(lasso = 1, ridge = 0, net = 0.5)
for (name in names(mixes)) {
  say(paste(name, "path"), best_ms(function() glmnet(X, y, alpha = mixes[[name]])))
  say(paste(name, "cv"), best_ms(function() cv.glmnet(X, y, alpha = mixes[[name]])))
}
