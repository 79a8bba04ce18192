"""Makes every weight and threshold that ships: `python -m training DATA`."""
