import numpy as np

# Centring takes care of the intercept, and leaves the slopes.
Xc = X - X.mean(axis=0)
yc = y - y.mean()
w = np.linalg.solve(Xc.T @ Xc, Xc.T @ yc)
b = y.mean() - X.mean(axis=0) @ w

residuals = y - b - X @ w
print(f"intercept {b:.4g}")
for j, name in enumerate(names):
    overlap = Xc[:, j] @ residuals  # 0, but for rounding
    print(f"{name}: slope {w[j]:.4g}, overlap {overlap:.0e}")
