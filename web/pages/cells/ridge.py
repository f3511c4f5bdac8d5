import numpy as np

lam = 100
Z = (X - X.mean(axis=0)) / X.std(axis=0)
p = len(names)

# Ridge is least squares with a made-up row for each feature, in
# which that feature is √λ and y is 0. Its squared miss is λw².
rows = np.vstack([Z, np.sqrt(lam) * np.eye(p)])
targets = np.concatenate([y - y.mean(), np.zeros(p)])
w = np.linalg.lstsq(rows, targets)[0] / X.std(axis=0)

for name, coefficient in zip(names, w, strict=True):
    print(f"{name:>6} {coefficient:9.4f}")
