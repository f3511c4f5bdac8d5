import numpy as np

A = np.column_stack([np.ones(len(y)), X])
n, p = A.shape
Q = np.linalg.qr(A).Q  # The same plane, on perpendicular axes.

residuals = y - Q @ (Q.T @ y)
leverage = (Q**2).sum(axis=1)  # How hard each y pulls on its own fit.
variance = residuals @ residuals / (n - p)

# Cook's distance: how far the whole fit would move without a row.
cooks = residuals**2 * leverage / (p * variance * (1 - leverage) ** 2)

r2 = 1 - residuals.var() / y.var()
print(f"R² {r2:.4f}")
for i in np.argsort(-cooks)[:3]:
    print(f"row {i + 1}: leverage {leverage[i]:.3f}, D {cooks[i]:.3f}")
