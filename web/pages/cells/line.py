dx = x - x.mean()
dy = y - y.mean()
w = (dx * dy).sum() / (dx * dx).sum()  # Cov(x, y) / Var(x)
b = y.mean() - w * x.mean()


def predict(x):
    return b + w * x


rss = ((y - predict(x)) ** 2).sum()
print(f"slope {w:.4g}, intercept {b:.4g}, RSS {rss:.4g}")
